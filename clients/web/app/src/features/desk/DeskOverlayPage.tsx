import { useEffect, useState } from "preact/hooks";
import { loadGames } from "../../catalog/games";
import { useTitle } from "../../ui/useTitle";
import { OFF_AIR } from "./broadcast";
import { Stage } from "./Stage";
import { useBroadcast } from "./useBroadcast";

/** Other apps add to the end of a link, and some change its case. */
const keyInAddress = () => /^#([a-z0-9]+)/.exec(location.hash.toLowerCase())?.[1];

/** The page for streaming software. It needs no session: the key in its address is enough. */
export default function DeskOverlayPage() {
  const [key, setKey] = useState(keyInAddress);
  const broadcast = useBroadcast(key);
  const query = new URLSearchParams(location.search);
  useTitle("Overlay");
  useEffect(() => {
    document.documentElement.dataset.theme = query.get("theme") === "light" ? "light" : "dark";
    document.documentElement.classList.toggle("transparent", query.has("transparent"));
    loadGames();
    const follow = () => setKey(keyInAddress());
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  const working = key && !broadcast.revoked;
  return (
    <main class="desk-overlay">
      <Stage broadcast={working ? broadcast : OFF_AIR} revoked={!working} />
    </main>
  );
}
