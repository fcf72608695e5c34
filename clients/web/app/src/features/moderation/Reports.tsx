import { useState } from "preact/hooks";
import type { ReportSummary } from "wyrmhall-client";
import { client } from "../../session/client";
import { classes } from "../../ui/classes";
import { Choices } from "../../ui/forms";
import { Paged } from "./Paged";
import { REASONS, when } from "./words";

type Status = ReportSummary["status"];

const STATUSES: [Status, string][] = [
  ["open", "Open"],
  ["resolved", "Resolved"],
  ["dismissed", "Dismissed"],
];

export function StatusBadge({ status }: { status: Status }) {
  return <span class={classes("badge", status === "open" && "gold")}>{status}</span>;
}

export function ReportRow({ report }: { report: ReportSummary }) {
  return (
    <li>
      <a class="moderation-row" href={`/moderation/reports/${report.id}`}>
        <span class="grow">
          <b>
            <bdi>{report.user.name}</bdi>: {REASONS[report.reason]}
          </b>
          <small class="muted">
            From <bdi>{report.reporter.name}</bdi>, {when(report.time)}
            {report.clan && (
              <>
                , in the clan <bdi>{report.clan.name}</bdi>
              </>
            )}
          </small>
        </span>
        <StatusBadge status={report.status} />
      </a>
    </li>
  );
}

export function Reports() {
  const [status, setStatus] = useState<Status>("open");
  return (
    <div class="panel stack">
      <Choices label="Show" value={status} options={STATUSES} onChange={setStatus} />
      <Paged
        key={status}
        load={(after) => client.request("mod_reports", { status, after })}
        rows={({ reports }) => reports.map((each) => <ReportRow key={each.id} report={each} />)}
        empty={`There are no ${status} reports.`}
      />
    </div>
  );
}
