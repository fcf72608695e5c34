import type { Client } from "wyrmhall-client";

export function AlertSettings() {
  return null;
}

export function AlertOffer() {
  return null;
}

export function UpdateBanner() {
  return null;
}

export function followAlerts(_: Client): void {}
