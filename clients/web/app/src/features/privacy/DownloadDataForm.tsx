import { api } from "../../session/client";
import { Form } from "../../ui/forms";
import { saveFile } from "../../ui/saveFile";

async function download(): Promise<string> {
  saveFile("wyrmhall-data.json", await api.downloadData());
  return "Your file is ready. Look for it among your downloads.";
}

export function DownloadDataForm() {
  return <Form submit="Download your data" tone="plain" action={download} />;
}
