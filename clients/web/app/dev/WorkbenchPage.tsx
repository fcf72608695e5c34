import { useEffect, useState } from "preact/hooks";
import { Select } from "../src/ui/forms";
import { Toast } from "../src/ui/toasts";
import { BotControls } from "./BotControls";
import { lost, status } from "./connection";
import { DealPanel } from "./DealPanel";
import { FaultNote } from "./FaultNote";
import { MovesPanel } from "./MovesPanel";
import { Pane, SCREENS, type Screen } from "./Pane";
import { RulesButton } from "./RulesButton";
import { Transport } from "./Transport";
import { Tree } from "./Tree";

const SCREEN_CHOICES = Object.entries(SCREENS).map(([name, screen]) => [screen, name] as const);

/** Every viewer's table side by side, with the controls and the true state. */
export function WorkbenchPage() {
  const now = status.value;
  const [screen, setScreen] = useState<Screen>(SCREENS.Phone);
  const name = now?.game?.name ?? "A game";
  useEffect(() => {
    document.title = `${now?.fault ? "⚠ " : ""}${name} · wyrmhall dev`;
  });
  if (!now) return <p class="loading">Loading the game…</p>;
  const { game, scene, script } = now;
  const viewers = scene ? [...scene.privates.keys(), null] : [];
  return (
    <div class="dev">
      <header class="dev-bar">
        <div class="dev-title">
          <h1>{name}</h1>
          <p class="muted small" role="status">
            {now.news}
          </p>
        </div>
        <Transport step={now.stale ? script.step : (scene?.step ?? 0)} of={script.moves.length} />
        <BotControls now={now} />
        <Select label="Screen" value={screen} options={SCREEN_CHOICES} onChange={setScreen} />
      </header>
      <main class="dev-main">
        {lost.value && (
          <p class="note bad" role="alert">
            <code>wyrmhall dev</code> has stopped. This page comes back when you start it again.
          </p>
        )}
        {now.fault && <FaultNote fault={now.fault} tone="bad" />}
        {scene?.breach && !now.stale && <FaultNote fault={scene.breach} tone="gold" />}
        <div class="dev-panes" inert={now.stale} style={{ "--least": `${screen.least}px` }}>
          {scene &&
            viewers.map((seat) => (
              <Pane key={`${seat}`} scene={scene} seat={seat} screen={screen} />
            ))}
        </div>
      </main>
      <aside class="dev-side">
        {game && (
          <DealPanel
            key={JSON.stringify([script.seed, script.setup])}
            game={game}
            script={script}
          />
        )}
        {game && <RulesButton game={game} />}
        {scene && (
          <section class="panel stack" aria-label="True state">
            <h2>True state</h2>
            <Tree value={scene.state} before={scene.state_before ?? scene.state} />
            <p class="help">What the last move changed is marked.</p>
          </section>
        )}
        {game && <MovesPanel rules={now.rules} script={script} step={scene?.step ?? 0} />}
      </aside>
      <Toast />
    </div>
  );
}
