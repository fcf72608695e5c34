/** A master's own part of the home page's card. */

import { DragonArt } from "../../../dragons";
import { useEyrie } from "../state";
import { suggestionsFor } from "../suggestions";
import { dragonOf } from "../words";

export function Favourite() {
  const { value: eyrie } = useEyrie();
  const dragon = eyrie && dragonOf(eyrie, eyrie.favourite);
  return dragon ? <DragonArt dragon={dragon} /> : null;
}

export function News() {
  const { value: eyrie } = useEyrie();
  return <>{eyrie && suggestionsFor(eyrie)[0]?.text}</>;
}
