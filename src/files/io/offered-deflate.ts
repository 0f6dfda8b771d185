// The disk can compress on several threads, but it is handed chunks, not records. So it leaves word on the chunks
// before it reads them, and whoever makes them looks for that.

/** Compresses chunks into one gzip member or one zlib stream. */
export type Deflate = (chunks: AsyncIterable<Uint8Array>, format: "GZIP" | "ZLIB") => AsyncGenerator<Uint8Array>;

const offers = /* @__PURE__ */ new WeakMap<object, Deflate>();

/** Offers the maker of these chunks a faster way to compress them. */
export function offerDeflate(chunks: unknown, deflate: Deflate | undefined): void {
  if (deflate && typeof chunks === "object" && chunks !== null) offers.set(chunks, deflate);
}

/** What the reader of these chunks has offered, if anything. */
export function offeredDeflate(chunks: object): Deflate | undefined {
  return offers.get(chunks);
}
