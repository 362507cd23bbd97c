/** Turns texts into vectors whose cosine says how near they are in meaning. It plays no part in consensus. */
export type Embedder = {
  /** Stored vectors are made again when this changes. */
  name: string;
  /** One vector for each text, all of one length. */
  embed(texts: readonly string[], signal?: AbortSignal): Promise<Float32Array[]>;
};
