export { type Refusal, refusalOf, whyForbidden, whyUnavailable } from "./admission.ts";
export { isAuthentic } from "./authenticity.ts";
export { createCatchUp } from "./catch-up.ts";
export { type CheckJob, createJobCheck } from "./check.ts";
export { type Definitions, openDefinitions } from "./definitions.ts";
export { areLive, eraseRevoked } from "./erasure.ts";
export { type Members, reachMembers } from "./members.ts";
export { contextOf, placeOf, prefetch } from "./place.ts";
export { createViews, type ReadyView, type View, type Views } from "./views.ts";
