import { api } from "../session/client";
import { saveFile } from "../ui/saveFile";
import { attempt } from "../ui/toasts";

export function DownloadLink({ id }: { id: string }) {
  const name = `wyrmhall-${id}.json`;
  function download(event: Event) {
    event.preventDefault();
    attempt(api.downloadReplay(id).then((file) => saveFile(name, file)));
  }
  return (
    <a href={`/api/tables/${id}/replay`} download={name} onClick={download}>
      download the replay file
    </a>
  );
}
