export { default as TablePage } from "./TablePage";
