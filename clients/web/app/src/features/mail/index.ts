export { ForgotPassword } from "./ForgotPassword";
export { MailSettings } from "./MailSettings";
