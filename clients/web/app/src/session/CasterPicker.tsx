import type { User } from "wyrmhall-client";
import { Icon } from "../ui/Icon";
import { LIMITS } from "../ui/limits";
import { PersonRow } from "../ui/PersonRow";
import { PersonAdder } from "./PersonAdder";

interface Props {
  casters: User[];
  /** Those who will play, and so cannot cast. */
  players?: (User | null)[];
  onChange(casters: User[]): void;
}

/** The field of a form in which a table's casters are chosen. */
export function CasterPicker({ casters, players = [], onChange }: Props) {
  const isNew = ({ id }: User) => ![...casters, ...players].some((each) => each?.id === id);
  return (
    <fieldset class="field">
      <legend>Casters</legend>
      <p class="help">
        A caster sees every hand, at least a minute late, and cannot play. The players are told
        before they sit.
      </p>
      {casters.length > 0 && (
        <ul aria-label="Casters">
          {casters.map((user) => (
            <PersonRow key={user.id} user={user} unlinked>
              <button
                type="button"
                class="button quiet square"
                aria-label={`Remove ${user.name}`}
                onClick={() => onChange(casters.filter((each) => each !== user))}
              >
                <Icon name="close" />
              </button>
            </PersonRow>
          ))}
        </ul>
      )}
      {casters.length < LIMITS.casters && (
        <PersonAdder
          label="Find a caster by name"
          purpose="as a caster"
          isNew={isNew}
          add={(user) => onChange([...casters, user])}
        />
      )}
    </fieldset>
  );
}
