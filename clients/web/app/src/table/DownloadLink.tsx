export function DownloadLink({ id }: { id: string }) {
  return (
    <a href={`/api/tables/${id}/replay`} download={`wyrmhall-${id}.json`}>
      download the replay file
    </a>
  );
}
