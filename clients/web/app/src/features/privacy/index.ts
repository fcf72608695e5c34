export { DataSection } from "./DataSection";
export { DownloadDataForm } from "./DownloadDataForm";
