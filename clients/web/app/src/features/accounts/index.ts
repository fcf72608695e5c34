import { lazy } from "../../ui/lazy";

export { CarriedNotice } from "./CarriedNotice";
export const PassCodeGate = lazy(async () => (await import("./PassCodeGate")).PassCodeGate);
