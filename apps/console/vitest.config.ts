// @boundaries-ignore: every package's tests run the same way
export { default } from "../../scripts/vitest.config.ts";
