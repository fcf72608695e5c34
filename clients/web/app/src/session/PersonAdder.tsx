import type { User } from "wyrmhall-client";
import { PeopleSearch } from "./PeopleSearch";

interface Props {
  label: string;
  /** Ends the name of each Add button, as in "as a caster". */
  purpose?: string;
  isNew(user: User): boolean;
  add(user: User): void;
}

/** A search inside a form, which adds the chosen person to one of its lists. */
export function PersonAdder({ label, purpose, isNew, add }: Props) {
  return (
    <PeopleSearch
      label={label}
      unlinked
      actions={(user, clear) =>
        isNew(user) && (
          <button
            type="button"
            class="button"
            aria-label={purpose ? `Add ${user.name} ${purpose}` : `Add ${user.name}`}
            onClick={() => {
              add(user);
              clear();
            }}
          >
            Add
          </button>
        )
      }
    />
  );
}
