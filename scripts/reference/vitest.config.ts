// @boundaries-ignore: every package's tests run the same way
export { default } from "../vitest.config.ts";
