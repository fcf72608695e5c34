import { defineProject } from "vitest/config";

export default defineProject({ test: { name: "sdk", testTimeout: 120_000 } });
