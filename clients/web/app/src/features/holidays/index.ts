export { HolidayBanner } from "./HolidayBanner";
export { HolidaySettings } from "./HolidaySettings";
export { followHoliday } from "./holiday";
