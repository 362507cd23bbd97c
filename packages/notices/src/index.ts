export { linkTo, type Notice, noticesOf, type Seen } from "./notice.ts";
export { watchDecisions } from "./watch.ts";
