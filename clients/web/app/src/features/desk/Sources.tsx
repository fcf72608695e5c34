import type { CasterDesk, Desk } from "wyrmhall-client";
import { ownEntries } from "../../session/tournaments";
import { Form, Input } from "../../ui/forms";
import { RequestButton } from "../../ui/RequestButton";
import { Section } from "../../ui/Section";
import { sourceIn } from "./links";

interface Props {
  desk: Desk;
  controls: CasterDesk;
  browsed: string | undefined;
  openTournament(id: string): Promise<void>;
}

/** Chooses what to cast: one of the user's own tournaments, or whatever a link names. */
export function Sources({ desk, controls, browsed, openTournament }: Props) {
  const others = ownEntries.value
    .map((entry) => entry.tournament)
    .filter(({ id }) => id !== browsed);
  async function open({ link = "" }: Record<string, string>) {
    const { table, tournament } = sourceIn(link) ?? {};
    if (table) await controls.show({ table });
    else if (tournament) await openTournament(tournament);
    else throw new Error("That is not the link of a table or a tournament.");
    return "";
  }
  return (
    <Section title={desk.table || browsed ? "Cast something else" : "Choose what to cast"}>
      {others.map(({ id, name }) => (
        <RequestButton key={id} class="desk-source" action={() => openTournament(id)}>
          <bdi>{name}</bdi>
        </RequestButton>
      ))}
      <Form submit="Open" action={open}>
        <Input label="The link of a table or a tournament" name="link" maxLength={2000} required />
      </Form>
      {(desk.table || desk.tournament) && (
        <RequestButton action={() => controls.show({})}>Clear the overlay</RequestButton>
      )}
    </Section>
  );
}
