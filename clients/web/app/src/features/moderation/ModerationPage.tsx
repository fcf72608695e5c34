import { ErrorPage, NotFound } from "../../ui/ErrorPage";
import { useTitle } from "../../ui/useTitle";
import { Log } from "./Log";
import { ReportDetail } from "./ReportDetail";
import { Reports } from "./Reports";
import { Search } from "./Search";
import { isModerator } from "./state";
import { Tables } from "./Tables";
import { UserDetail } from "./UserDetail";
import "./moderation.css";

const TABS = { reports: "Reports", users: "Users", tables: "Tables", log: "Log" };

function Section({ section, id }: { section: string; id?: string }) {
  useTitle("Moderation");
  if (section === "reports") return id ? <ReportDetail id={id} /> : <Reports />;
  if (section === "users") return id ? <UserDetail id={id} /> : <Search />;
  return <div class="panel">{section === "tables" ? <Tables /> : <Log />}</div>;
}

export default function ModerationPage(props: { section?: string; id?: string }) {
  const { section = "reports", id } = props;
  if (!isModerator.value)
    return <ErrorPage title="For moderators only" text="Whoever runs the hall names them." />;
  if (!Object.hasOwn(TABS, section)) return <NotFound />;
  return (
    <div class="page medium moderation">
      <h1>Moderation</h1>
      <nav class="tabs even" aria-label="Moderation">
        {Object.entries(TABS).map(([tab, label]) => (
          <a
            class="tab"
            key={tab}
            href={`/moderation/${tab}`}
            aria-current={tab === section ? "page" : undefined}
          >
            {label}
          </a>
        ))}
      </nav>
      <Section section={section} id={id} />
    </div>
  );
}
