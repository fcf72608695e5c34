import type { OpenAmulet } from "wyrmhall-client/games/dragons-breath";
import { capital, classes, plural, same } from "../../table/kit";
import { type Choice, fills, leaves, type Spot } from "./choice";
import { Stone } from "./pieces";
import { SLOTS } from "./words";

/** Where the `index`th of `count` spaces lies on the amulet's face. */
function position(index: number, count: number) {
  const angle = (2 * Math.PI * (index + 0.5)) / count;
  const radius = 13 + count * 3.1;
  return {
    left: `${50 - radius * Math.sin(angle)}%`,
    top: `${50 - radius * Math.cos(angle)}%`,
  };
}

function Socket({ spot, count, choice }: { spot: Spot; count: number; choice?: Choice }) {
  const { space, stone } = spot;
  const move = choice?.offers.find((offer) => fills(offer, spot));
  const hint = choice?.hint;
  const held = same(choice?.spot, spot);
  const look = {
    class: classes(
      "db-socket",
      space === "rainbow" && "db-rainbow",
      stone && "db-set",
      move && "db-target",
      held && "db-held",
      hint && (fills(hint, spot) || leaves(hint, spot)) && "hinted",
    ),
    style: position(spot.index, count),
    "aria-label": stone ? `${stone} stone on a ${space} space` : `empty ${space} space`,
  };
  const face = stone ? (
    <Stone key={stone} colour={stone} />
  ) : (
    space !== "rainbow" && <Stone colour={space} hollow />
  );
  if (!choice || !(move || choice.canShift(spot))) {
    return (
      <span role="img" {...look}>
        {face}
      </span>
    );
  }
  return (
    <button
      type="button"
      {...look}
      aria-pressed={move ? undefined : held}
      onClick={() => (move ? choice.play(move) : choice.shift(spot))}
    >
      {face}
    </button>
  );
}

/** An unfinished amulet. With `choice`, it is the viewer's own and its spaces can be pressed. */
export function Amulet(props: { id: string; amulet: OpenAmulet; choice?: Choice }) {
  const { slot, points, spaces } = props.amulet;
  const label = capital(`${SLOTS[slot]} amulet, worth ${plural(points, "point")}`);
  return (
    <fieldset class="db-amulet" aria-label={label}>
      <b aria-hidden="true">+{points}</b>
      {spaces.map((setting, index) => (
        <Socket
          key={index}
          spot={{ ...setting, amulet: props.id, index }}
          count={spaces.length}
          choice={props.choice}
        />
      ))}
    </fieldset>
  );
}
