// The disk has faster ways than a stream's reader in general, but it is handed chunks, not records. So it leaves word
// on the chunks before it reads them, and whoever makes them looks for that.

/** Compresses chunks into one gzip member or one zlib stream. */
export type Deflate = (chunks: AsyncIterable<Uint8Array>, format: "GZIP" | "ZLIB") => AsyncGenerator<Uint8Array>;

/** A reader that makes an offer is done with each chunk before it asks for the next, so their memory may be reused. */
export interface Offer {
  deflate: Deflate;
}

const offers = /* @__PURE__ */ new WeakMap<object, Offer>();

/** Only the one reader of these chunks may call this. */
export function makeOffer(chunks: object, offer: Offer | undefined): void {
  if (offer) offers.set(chunks, offer);
}

/** What the reader of these chunks has offered, if anything. */
export function offerFor(chunks: object): Offer | undefined {
  return offers.get(chunks);
}
