// An engine learns the shapes of objects for each place in the source. A place that sees the messages of every type
// learns nothing, and takes the slow way each time. So busy types and fields each get one of these equal functions for
// their own. That makes table-made codecs decode 1.6 to 2 times as fast in V8. Once all are taken, the rest share one.
import type { Properties } from "../../wire/fields.ts";

export type Copy = (template: Properties) => Properties;
export type Store = (message: Properties, property: string, value: unknown) => void;

/** A type or field is busy once it has been read this often. */
const BUSY = 1000;

// biome-ignore format: equal functions
const COPIES: Copy[] = [
  (t) => ({ ...t }), (t) => ({ ...t }), (t) => ({ ...t }), (t) => ({ ...t }),
  (t) => ({ ...t }), (t) => ({ ...t }), (t) => ({ ...t }), (t) => ({ ...t }),
  (t) => ({ ...t }), (t) => ({ ...t }), (t) => ({ ...t }), (t) => ({ ...t }),
  (t) => ({ ...t }), (t) => ({ ...t }), (t) => ({ ...t }), (t) => ({ ...t }),
  (t) => ({ ...t }), (t) => ({ ...t }), (t) => ({ ...t }), (t) => ({ ...t }),
  (t) => ({ ...t }), (t) => ({ ...t }), (t) => ({ ...t }), (t) => ({ ...t }),
  (t) => ({ ...t }), (t) => ({ ...t }), (t) => ({ ...t }), (t) => ({ ...t }),
  (t) => ({ ...t }), (t) => ({ ...t }), (t) => ({ ...t }), (t) => ({ ...t }),
  (t) => ({ ...t }), (t) => ({ ...t }), (t) => ({ ...t }), (t) => ({ ...t }),
  (t) => ({ ...t }), (t) => ({ ...t }), (t) => ({ ...t }), (t) => ({ ...t }),
  (t) => ({ ...t }), (t) => ({ ...t }), (t) => ({ ...t }), (t) => ({ ...t }),
  (t) => ({ ...t }), (t) => ({ ...t }), (t) => ({ ...t }), (t) => ({ ...t }),
];

// biome-ignore format: equal functions
const STORES: Store[] = [
  (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; },
  (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; },
  (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; },
  (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; },
  (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; },
  (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; },
  (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; },
  (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; },
  (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; },
  (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; },
  (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; },
  (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; },
  (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; },
  (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; },
  (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; },
  (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; },
  (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; },
  (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; },
  (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; },
  (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; },
  (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; },
  (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; },
  (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; },
  (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; },
  (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; },
  (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; },
  (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; },
  (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; },
  (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; },
  (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; },
  (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; },
  (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; }, (m, p, v) => { m[p] = v; },
];

const sharedCopy: Copy = (template) => ({ ...template });

const sharedStore: Store = (message, property, value) => {
  message[property] = value;
};

/** The function that a type starts with. When the type is busy, `replace` is handed a better one. */
export function countingCopy(replace: (copy: Copy) => void): Copy {
  let uses = 0;
  return (template) => {
    if (++uses === BUSY) replace(COPIES.pop() ?? sharedCopy);
    return sharedCopy(template);
  };
}

/** The same for a field. */
export function countingStore(replace: (store: Store) => void): Store {
  let uses = 0;
  return (message, property, value) => {
    if (++uses === BUSY) replace(STORES.pop() ?? sharedStore);
    sharedStore(message, property, value);
  };
}
