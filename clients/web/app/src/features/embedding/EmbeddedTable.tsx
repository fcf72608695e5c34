import { TablePage } from "../play";
import { reportTable } from "./reports";
import StreamedTable from "./StreamedTable";
import { viewer } from "./signIn";

export default function EmbeddedTable({ id }: { id: string }) {
  if (viewer.value === "spectator") return <StreamedTable id={id} />;
  return <TablePage id={id} onState={reportTable} />;
}
