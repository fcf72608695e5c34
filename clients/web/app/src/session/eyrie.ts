import { computed } from "@preact/signals";
import { hasEyrie } from "wyrmhall-client";
import { server } from "./client";

export const ARENA = "dragon-arena";

/** Whether this hall has an Eyrie. If not, nothing links to it. */
export const eyrieOpen = computed(() => server.value !== null && hasEyrie(server.value));
