import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { same } from "../../ui/same";
import type { TableProps } from "../contract";
import type { Fault } from "./Fault";
import type { Mounted, TableModule, TableView } from "./interface";
import { plugInView } from "./plugInView";
import { provideSeats } from "./seatElement";

interface Props {
  module: TableModule;
  fault: Fault;
  table: TableProps;
}

/** Gives a plug-in's table an element of its own, and tells it of each new view. */
export function MountedTable({ module, fault, table }: Props) {
  const root = useRef<HTMLDivElement>(null);
  const mounted = useRef<Mounted | undefined>(undefined);
  const drawn = useRef<TableView | undefined>(undefined);
  const seats = useSignal(table.seats);
  const latest = useRef(table);
  latest.current = table;

  async function play(move: unknown): Promise<boolean> {
    // As JSON, in which a key whose value is undefined is not there.
    const wanted = JSON.parse(JSON.stringify(move ?? null));
    const legal = root.current && latest.current.moves.find((each) => same(each, wanted));
    if (legal) return latest.current.play(legal);
    console.warn("The table played a move that is not in view.moves:", move);
    return false;
  }

  useLayoutEffect(() => {
    const element = root.current as HTMLElement;
    provideSeats(element, seats);
    mounted.current = fault.guard(() => {
      const made = module.mount(element, { play });
      if (typeof made?.update === "function") return made;
      throw new TypeError("mount must return an object with a function update");
    });
    return () => {
      fault.guard(() => mounted.current?.unmount?.());
      element.replaceChildren();
    };
  }, []);

  useLayoutEffect(() => {
    seats.value = table.seats;
    const view = { ...plugInView(table), hint: table.hint };
    // The frame is also drawn for chat, presence and the like, which must not redraw the table.
    if (same(view, drawn.current)) return;
    drawn.current = view;
    fault.guard(() => mounted.current?.update(structuredClone(view)));
  });

  return <div ref={root} class="plug-in" />;
}
