import { type ComponentType, lazy } from "react";
import { Failure } from "./states.tsx";

const error = new Error("This page could not be loaded. Check your connection.");

/** A part whose code is fetched when it is first shown. If that fails, the rest of the page stays. */
export function later<Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  const Missing: ComponentType<Props> = () => <Failure error={error} retry={() => location.reload()} />;
  return lazy(async () => ({ default: await load().catch(() => Missing) })) as ComponentType<Props>;
}
