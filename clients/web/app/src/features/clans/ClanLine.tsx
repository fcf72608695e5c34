import { Emblem } from "../../ui/Emblem";
import { capital } from "../../ui/words";
import { clanApi } from "./requests";

export async function clanLineOf(user: string) {
  const { clan, role = "member" } = await clanApi.of(user);
  return (
    clan && (
      <p>
        <Emblem clan={clan} size={28} /> {capital(role)} of{" "}
        <a href={`/clans/${clan.id}`}>
          <bdi>{clan.name}</bdi>
        </a>
      </p>
    )
  );
}
