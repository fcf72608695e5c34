export { ReportButton } from "./ReportButton";
