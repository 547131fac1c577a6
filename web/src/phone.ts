import type { Config } from "./config.js";

/** For little memory, a small GPU and a metered connection. */
export const PHONE = {
  profile: "low",
  ranges: { detailed: 800, roughDelta: 1700, bareDelta: 17500 },
  paging: {
    maxBytes: 96 << 20,
    deliverBytes: 1 << 20,
    maxInFlight: 8,
    tileCache: 20,
    outOfView: false,
    prefetchSeconds: 1,
  },
} as const satisfies Config;
