export { followStream, type StreamSource } from "./followStream";
export { default as TablePage } from "./TablePage";
export { useResultSheet } from "./useResultSheet";
