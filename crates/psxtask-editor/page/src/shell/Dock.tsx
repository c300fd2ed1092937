// The panels, which dock and remember where they are.

import {
  type AddPanelPositionOptions,
  type DockviewApi,
  DockviewReact,
  type IDockviewPanelHeaderProps,
  type IDockviewPanelProps,
  type SerializedDockview,
  themeDark,
} from "dockview-react";
import { Component, type FunctionComponent, type ReactNode, useEffect, useState } from "react";
import { BlueprintEditor } from "../blueprint/BlueprintEditor";
import { CodeEditor } from "../code/CodeEditor";
import { ask } from "../connection";
import { Debugger } from "../debug/Debugger";
import { Budgets } from "../panels/Budgets";
import { BuildGraph } from "../panels/BuildGraph";
import { Content } from "../panels/Content";
import { Hierarchy } from "../panels/Hierarchy";
import { Inspector } from "../panels/Inspector";
import { Console, Problems } from "../panels/messages";
import { ParticleEditor } from "../panels/ParticleEditor";
import { SceneView } from "../scene/SceneView";
import { GameView } from "../screen/GameView";
import { state } from "../store";
import { settled } from "../sync";
import { TimelineEditor } from "../timeline/TimelineEditor";
import { Empty } from "../ui/Empty";
import { Icon } from "../ui/Icon";
import { PANELS, type PanelName, useDock } from "./documents";

export interface PanelProps {
  path: string;
  isVisible: boolean;
}

/** A fault in one panel leaves the others working. */
class Boundary extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};
  static getDerivedStateFromError = (error: Error) => ({ error });
  override render() {
    return this.state.error ? (
      <Empty>This panel has failed: {this.state.error.message}</Empty>
    ) : (
      this.props.children
    );
  }
}

function panel(Body: FunctionComponent<PanelProps>): FunctionComponent<IDockviewPanelProps> {
  return ({ api, params }) => {
    const [isVisible, setVisible] = useState(api.isVisible);
    useEffect(() => {
      setVisible(api.isVisible);
      const listener = api.onDidVisibilityChange((event) => setVisible(event.isVisible));
      return () => listener.dispose();
    }, [api]);
    return (
      <div className="panel" data-panel={api.component} inert={!isVisible}>
        <Boundary key={params.path}>
          <Body path={params.path ?? ""} isVisible={isVisible} />
        </Boundary>
      </div>
    );
  };
}

/** A tab may hold no other control, so its cross is only for the pointer. The keyboard has Delete. */
function Tab({ api }: IDockviewPanelHeaderProps) {
  const [title, setTitle] = useState(api.title);
  useEffect(() => {
    const listener = api.onDidTitleChange((event) => setTitle(event.title));
    return () => listener.dispose();
  }, [api]);
  return (
    <div className="tab" onPointerUp={({ button }) => button === 1 && api.close()}>
      {title}
      <span
        aria-hidden="true"
        onPointerDown={(event) => event.preventDefault()}
        onClick={() => api.close()}
      >
        <Icon name="close" />
      </span>
    </div>
  );
}

const COMPONENTS = {
  scene: panel(SceneView),
  game: panel(GameView),
  hierarchy: panel(Hierarchy),
  inspector: panel(Inspector),
  content: panel(Content),
  problems: panel(Problems),
  console: panel(Console),
  debugger: panel(Debugger),
  budgets: panel(Budgets),
  graph: panel(BuildGraph),
  code: panel(CodeEditor),
  blueprint: panel(BlueprintEditor),
  timeline: panel(TimelineEditor),
  particles: panel(ParticleEditor),
};

export function resetLayout(api = useDock.getState().api): void {
  const add = (id: PanelName, position?: AddPanelPositionOptions, size = {}) =>
    api?.addPanel({ id, component: id, title: PANELS[id], renderer: "always", position, ...size });
  for (const open of api?.panels ?? []) {
    if (!state().unsaved.includes(open.params?.path)) api?.removePanel(open);
  }
  add("scene");
  add("game", { referencePanel: "scene" });
  add("content", { direction: "below" }, { initialHeight: Math.round(innerHeight * 0.26) });
  for (const id of ["problems", "console", "debugger", "budgets", "graph"] as const)
    add(id, { referencePanel: "content" });
  add("hierarchy", { direction: "left" }, { initialWidth: 220 });
  add("inspector", { direction: "right" }, { initialWidth: 320 });
  api?.getPanel("hierarchy")?.api.setSize({ width: 220 });
  api?.getPanel("inspector")?.api.setSize({ width: 320 });
  for (const id of ["content", "scene"]) api?.getPanel(id)?.api.setActive();
}

async function restore(api: DockviewApi): Promise<void> {
  useDock.setState({ api });
  const [layout] = await Promise.all([ask("layout", {}), settled()]);
  try {
    api.fromJSON(layout as SerializedDockview);
  } catch {
    resetLayout(api);
  }
  // The layout is the user's, and its documents may have been another game's.
  for (const open of api.panels) {
    const path = open.params?.path;
    if (path && !state().files.some((file) => file.path === path)) api.removePanel(open);
  }
  // Closing the game empties the dock, which is not a layout to keep.
  api.onDidLayoutChange(
    () => state().game && ask("set_layout", { layout: api.toJSON() }).catch(() => {}),
  );
}

export function Dock() {
  return (
    <DockviewReact
      components={COMPONENTS}
      defaultTabComponent={Tab}
      theme={themeDark}
      onReady={({ api }) => restore(api)}
    />
  );
}
