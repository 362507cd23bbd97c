export { createKeygen, type Keygen, type KeygenOptions, type Registration } from "./keygen.ts";
export { groupKeyOf, KeyShare } from "./share.ts";
export { aggregate, verifyGroupSignature } from "./signature.ts";
export { createShareSigner, NonceCommitment, type ShareSigner, SignatureShare } from "./signer.ts";
