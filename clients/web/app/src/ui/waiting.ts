import { signal } from "@preact/signals";
import "./waiting.css";

/** Whether requests are being held until the connection is back. The shell keeps it up to date. */
export const offline = signal(false);
