import { path } from "../../router/location";
import { Banner } from "../../ui/Banner";
import { RequestButton } from "../../ui/RequestButton";
import { timeLeftWords } from "../../ui/words";
import { endHoliday, useHolidayLeft } from "./holiday";

/** On the front page, so that someone who is back does not spend their days unawares. */
export function HolidayBanner() {
  const left = useHolidayLeft();
  if (!left || path.value !== "/") return null;
  return (
    <Banner label="Holiday" text={`You are on holiday for another ${timeLeftWords(left)}.`}>
      <RequestButton class="small" action={endHoliday}>
        I am back
      </RequestButton>
    </Banner>
  );
}
