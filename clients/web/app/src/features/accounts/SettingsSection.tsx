import { dismissedLessons, showLessons, sound, theme } from "../../session/preferences";
import { Check, Choices } from "../../ui/forms";
import { Section } from "../../ui/Section";
import { MutedUsers } from "../people";

export function SettingsSection() {
  return (
    <Section title="Settings">
      <Choices<typeof theme.value>
        label="Appearance"
        value={theme.value}
        options={[
          ["system", "Automatic"],
          ["light", "Light"],
          ["dark", "Dark"],
        ]}
        onChange={(chosen) => (theme.value = chosen)}
      />
      <Check
        label="Chime on my turn, and when a match is found"
        checked={sound.value}
        onChange={(on) => (sound.value = on)}
      />
      <Check
        label="Explain each new kind of decision"
        help="Turning this on again starts the explanations afresh."
        checked={showLessons.value}
        onChange={(on) => {
          showLessons.value = on;
          dismissedLessons.value = [];
        }}
      />
      <MutedUsers />
    </Section>
  );
}
