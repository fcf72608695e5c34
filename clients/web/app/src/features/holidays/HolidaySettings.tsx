import { Form, Input } from "../../ui/forms";
import { Section } from "../../ui/Section";
import { plural, timeLeftWords } from "../../ui/words";
import { endHoliday, holiday, startHoliday, useHolidayLeft } from "./holiday";

export function HolidaySettings() {
  const away = useHolidayLeft();
  if (!holiday.value?.days_a_year) return null;
  const { days_left, days_a_year } = holiday.value;
  return (
    <Section title="Holiday">
      <p class="muted small">
        A holiday stops your clocks in games over days, and your opponents see it. You have{" "}
        {days_left} of {plural(days_a_year, "day")} left. Each comes back a year after its holiday
        began.
      </p>
      {away > 0 && (
        <Form submit="I am back" tone="plain" action={endHoliday}>
          <p role="status">
            You are on holiday for another {timeLeftWords(away)}. If you come back early, you keep
            the days that have not begun.
          </p>
        </Form>
      )}
      {!away && days_left > 0 && (
        <Form
          submit="Start a holiday"
          tone="plain"
          action={({ days }) => startHoliday(Number(days))}
        >
          <Input
            label="Days away"
            name="days"
            type="number"
            min={1}
            max={days_left}
            required
            help="It begins now. Clocks keep running at tables that allow no holidays."
          />
        </Form>
      )}
    </Section>
  );
}
