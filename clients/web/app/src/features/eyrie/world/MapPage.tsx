import { useEffect, useState } from "preact/hooks";
import type { Eyrie } from "wyrmhall-client";
import { Pending } from "../../../ui/Pending";
import { useRefreshed } from "../../../ui/useRefreshed";
import { EyrieFrame } from "../EyrieFrame";
import { ownEyrie } from "../state";
import { bookmark, closeBook } from "./bookmark";
import { Homecoming } from "./Homecoming";
import { Trip } from "./Trip";
import { Valley } from "./Valley";

export default function MapPage() {
  return (
    <EyrieFrame tab="map" title="The map">
      {(eyrie) => <World eyrie={eyrie} />}
    </EyrieFrame>
  );
}

function World({ eyrie }: { eyrie: Eyrie }) {
  // A clanmate's visit opens a site without changing this master's version.
  const [clanNews, setClanNews] = useState(0);
  useEffect(() => ownEyrie().on("hoard", () => setClanNews((count) => count + 1)), []);
  const version = `${eyrie.version} ${clanNews}`;
  const { value: map, error } = useRefreshed("map", version, () => ownEyrie().map());
  const [unveiled, setUnveiled] = useState<string[]>([]);
  if (!map) return <Pending error={error} />;

  const { sites, expedition, last_expedition: last } = map;
  if (expedition) return <Trip {...{ eyrie, sites, expedition }} />;
  const mark = bookmark.value;
  if (last && last.id === mark?.expedition) {
    const leave = () => {
      setUnveiled(last.opened);
      closeBook();
    };
    return <Homecoming {...{ eyrie, sites, mark, leave }} trip={last} />;
  }
  return <Valley {...{ eyrie, map, unveiled }} />;
}
