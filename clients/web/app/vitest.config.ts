import { defineProject } from "vitest/config";

export default defineProject({
  // Import the SDK's sources, as the build does, so that the tests need no build first.
  resolve: { conditions: ["wyrmhall-source"] },
  ssr: { resolve: { conditions: ["wyrmhall-source"] } },
  test: { name: "app", restoreMocks: true, unstubGlobals: true },
});
