const { QUORATE_TEST_MODEL_URL: url, QUORATE_TEST_MODEL: model = "model" } = process.env;

/** A small model on two cores writes two tokens a second. */
const RUN_SECONDS = 900;

export const hasModel = Boolean(url);

/** What gives the verdicts. */
export const lobe = hasModel ? `server:${model}` : "builtin:rules";

/** What `node.yaml` needs for that lobe. */
export const nodeSettings = hasModel
  ? {
      models: { providers: { server: { url } }, limits: { seconds: RUN_SECONDS } },
      settings: { jobTimeoutMs: (RUN_SECONDS + 30) * 1_000 },
    }
  : undefined;
