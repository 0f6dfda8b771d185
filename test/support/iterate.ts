export async function toArray(items) {
  const all = [];
  for await (const item of items) all.push(item);
  return all;
}

/** What an iterable yields, and the error that ended it, if one did. */
export async function drain(items) {
  const values = [];
  try {
    for await (const item of items) values.push(item);
    return { values, error: undefined };
  } catch (error) {
    return { values, error };
  }
}

export const streamBytes = async (stream) => new Uint8Array(await new Response(stream).arrayBuffer());
