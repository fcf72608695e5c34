import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { User } from "wyrmhall-client";
import { describeError } from "../ui/errors";
import { Input } from "../ui/forms";
import { PersonRow } from "../ui/PersonRow";
import { offline } from "../ui/waiting";
import { plural } from "../ui/words";
import { friends } from "./friends";

const PAUSE_MS = 250;

interface Found {
  name?: string;
  users: User[];
  error?: string;
}

/** Those whose name starts like this, once the typing pauses. `name` is what they were found by. */
export function usePeople(name: string): Found {
  const [found, setFound] = useState<Found>({ users: [] });
  useEffect(() => {
    if (!name) return setFound({ users: [] });
    let wanted = true;
    const timer = setTimeout(async () => {
      const answer = await friends.find(name).then(
        (users) => ({ users }),
        (error) => ({ users: [], error: describeError(error) }),
      );
      if (wanted) setFound({ name, ...answer });
    }, PAUSE_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [name]);
  return found;
}

interface Props {
  label: string;
  /** Whether names are plain text, as they should be in a dialog. */
  unlinked?: boolean;
  /** The buttons beside someone who was found. `clear` empties the field. */
  actions(user: User, clear: () => void): ComponentChildren;
}

/** A field that finds people by name as it is typed in. */
export function PeopleSearch({ label, unlinked, actions }: Props) {
  const [text, setText] = useState("");
  const name = text.trim();
  const found = usePeople(name);
  const list = useRef<HTMLUListElement>(null);
  // In a long dialog they would appear below its edge.
  useEffect(() => {
    list.current?.firstElementChild?.scrollIntoView({ block: "nearest" });
  }, [found]);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: Enter must not send a form around it
    <div class="people-search" onKeyDown={keepEnter}>
      <Input label={label} value={text} onInput={setText} autocomplete="off" />
      <p class="help" role="status">
        {name && progress(name, found)}
      </p>
      {found.users.length > 0 && (
        <ul ref={list} aria-label="People found">
          {found.users.map((user) => (
            <PersonRow key={user.id} user={user} unlinked={unlinked}>
              {actions(user, () => setText(""))}
            </PersonRow>
          ))}
        </ul>
      )}
    </div>
  );
}

function keepEnter(event: KeyboardEvent) {
  if (event.key === "Enter" && event.target instanceof HTMLInputElement) event.preventDefault();
}

function progress(name: string, found: Found): string {
  if (found.name !== name) return offline.value ? "Waiting for the connection…" : "Searching…";
  if (found.error) return found.error;
  const count = found.users.length;
  return count ? `${plural(count, "person", "people")} found.` : "Nobody’s name starts like that.";
}
