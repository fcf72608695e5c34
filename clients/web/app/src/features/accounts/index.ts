export { CarriedNotice } from "./CarriedNotice";
export { PassCodeGate } from "./PassCodeGate";
