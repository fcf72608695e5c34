import { lazy } from "../../ui/lazy";

export { CarriedNotice } from "./CarriedNotice";
export { afterNaming, GuestName } from "./GuestName";
export const PassCodeGate = lazy(async () => (await import("./PassCodeGate")).PassCodeGate);
