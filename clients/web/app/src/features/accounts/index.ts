export { PassCodeGate } from "./PassCodeGate";
