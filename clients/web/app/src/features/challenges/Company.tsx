import type { User } from "wyrmhall-client";
import { me } from "../../session/client";
import { friendUsers } from "../../session/friends";
import { PersonAdder } from "../../session/PersonAdder";
import { Check } from "../../ui/forms";
import { Icon } from "../../ui/Icon";
import { PersonRow } from "../../ui/PersonRow";
import { plural } from "../../ui/words";
import "./challenges.css";

const FRIENDS_OFFERED = 8;

export interface Guest {
  user: User;
  partner: boolean;
}

interface Props {
  /** The first is whom the dialog was opened for, and stays. */
  guests: Guest[];
  /** Not counting the challenger's. */
  seats: number;
  partnerSeats: number;
  onChange(guests: Guest[]): void;
}

/** Who is asked to a table of more than two, and which of them are the challenger's partners. */
export function Company({ guests, seats, partnerSeats, onChange }: Props) {
  const free = seats - guests.length;
  const partners = guests.filter(({ partner }) => partner).length;
  const isNew = ({ id }: User) => id !== me.value?.id && guests.every((g) => g.user.id !== id);
  // Once the other teams are full, whoever is added can only be a partner.
  const partner = guests.length - partners >= seats - partnerSeats;
  const add = (user: User) => onChange([...guests, { user, partner }]);
  const mark = (guest: Guest, on: boolean) => {
    const displaced = on && partners >= partnerSeats && guests.find((each) => each.partner);
    const marked = (each: Guest) => (each === guest ? on : each.partner && each !== displaced);
    onChange(guests.map((each) => ({ ...each, partner: marked(each) })));
  };
  return (
    <fieldset class="field company">
      <legend>Who is asked</legend>
      <ul>
        {guests.map((guest, index) => (
          <PersonRow key={guest.user.id} user={guest.user} unlinked>
            {partnerSeats > 0 && (
              <Check
                label="My partner"
                checked={guest.partner}
                onChange={(on) => mark(guest, on)}
              />
            )}
            {index > 0 && (
              <button
                type="button"
                class="button quiet square"
                aria-label={`Remove ${guest.user.name}`}
                onClick={() => onChange(guests.filter((each) => each !== guest))}
              >
                <Icon name="close" />
              </button>
            )}
          </PersonRow>
        ))}
      </ul>
      {free > 0 && (
        <>
          <p class="help">
            {plural(free, "seat")} left. Ask more people, or fill {free > 1 ? "them" : "it"} at the
            table.
          </p>
          <div class="company-friends">
            {friendUsers.value
              .filter(isNew)
              .slice(0, FRIENDS_OFFERED)
              .map((user) => (
                <button key={user.id} type="button" class="button" onClick={() => add(user)}>
                  <Icon name="plus" label="Add" /> <bdi>{user.name}</bdi>
                </button>
              ))}
          </div>
          <PersonAdder label="Find someone by name" isNew={isNew} add={add} />
        </>
      )}
    </fieldset>
  );
}
