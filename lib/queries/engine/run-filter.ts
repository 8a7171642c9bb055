import type { Options } from "@/lib/model/options";
import { type Benchmark, once } from "./benchmark";
import { columnBehaviour } from "./column-filters";
import { type Behaviour, FILTERS, type Menu } from "./filters";

/** Which runs to take. Each field is also the run list's parameter of the same name. */
export type RunFilter = Options<typeof FILTERS>;
export type FilterName = keyof RunFilter;

const BEHAVIOURS = Object.entries(FILTERS) as [FilterName, Behaviour<unknown>][];
const PLACES = new Map(BEHAVIOURS.map(([name], place) => [name, place]));

/** The filters on a field or a metric come last. */
const placeOf = (name: FilterName) => PLACES.get(name) ?? BEHAVIOURS.length;

/** The filters that these options set, in the order of their declaration. */
export function filtersIn(options: RunFilter) {
  const set = (Object.entries(options) as [FilterName, unknown][]).flatMap(([name, value]) => {
    if (value === undefined || (Array.isArray(value) && value.length === 0)) return [];
    const behaviour = BEHAVIOURS[placeOf(name)]?.[1] ?? columnBehaviour(name);
    return behaviour ? { name, value, behaviour: behaviour as Behaviour<unknown> } : [];
  });
  return set.sort((a, b) => placeOf(a.name) - placeOf(b.name));
}

/** Without other options, and without the filters that select nothing out. */
export function tidy(options: RunFilter): RunFilter {
  return Object.fromEntries(filtersIn(options).map(({ name, value }) => [name, value])) as RunFilter;
}

export function chipsOf(b: Benchmark, filter: RunFilter) {
  return filtersIn(filter).flatMap(({ name, value, behaviour }) =>
    behaviour.chip ? { name, text: behaviour.chip(value, b) } : [],
  );
}

/** `standing` menus are always on the run list, which shows the other filters as chips. */
export function menusOf(b: Benchmark): (Menu & { name: FilterName; standing: boolean })[] {
  return once(b, "menus", () =>
    BEHAVIOURS.flatMap(([name, { menu, chip }]) => (menu ? { name, standing: !chip, ...menu(b) } : [])),
  );
}

/** The part of a filter that chooses among one entry's runs. */
export function withinEntries(filter: RunFilter): RunFilter {
  return Object.fromEntries(
    filtersIn(filter).flatMap(({ name, value, behaviour }) => (behaviour.entries ? [] : [[name, value]])),
  ) as RunFilter;
}

/** Whether it tests each run, and not only its entry or task. */
export const choosesRuns = (filter: RunFilter) => filtersIn(filter).some(({ behaviour }) => behaviour.runs);

/** Whether it narrows nothing but the origin, as the published figures are for. */
export const isWhole = (filter: RunFilter, ...besides: FilterName[]) =>
  filtersIn(filter).every(({ name }) => name === "origin" || besides.includes(name));
