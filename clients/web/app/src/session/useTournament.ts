import { useEffect, useState } from "preact/hooks";
import {
  type FollowedTournament,
  type OwnPart,
  type Tournament,
  TournamentApi,
} from "wyrmhall-client";
import { describeError } from "../ui/errors";
import { api } from "./client";
import { tournaments } from "./tournaments";

export const tournamentApi = new TournamentApi(api);

interface Followed {
  tournament?: Tournament;
  part?: OwnPart;
  error?: string;
}

/** A tournament and the user's part in it, kept up to date while the component is shown. */
export function useTournament(id: string | undefined): Followed {
  const [state, setState] = useState<Followed & { id?: string }>({});
  useEffect(() => {
    if (!id) return;
    const fail = (error: unknown) => setState({ id, error: describeError(error) });
    function show(followed: FollowedTournament) {
      const update = () => setState({ id, tournament: followed.tournament, part: followed.part });
      followed.on("change", update);
      followed.on("close", fail);
      update();
      return followed;
    }
    const following = tournaments.follow(id).then(show, fail);
    return () => void following.then((followed) => followed?.stop());
  }, [id]);
  return state.id === id ? state : {};
}
