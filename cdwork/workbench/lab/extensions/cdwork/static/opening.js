// Opens the workbench's notebook and runs it, at the start and after each restart of its kernel.
// It has the shape that JupyterLab expects of a prebuilt extension, and needs no build.
(() => {
  const CODE = "import cdwork as cd\n\ncd.app()";
  const NAME = "workbench.ipynb";
  const IN_WORKSPACE = `notebooks/${NAME}`;

  async function open(app) {
    await app.restored;
    const path = await app.serviceManager.contents.get(IN_WORKSPACE, { content: false }).then(() => IN_WORKSPACE, () => NAME);
    const panel = await app.commands.execute("docmanager:open", { path });
    await panel.context.ready;
    await panel.sessionContext.ready;
    let waiting = true;
    const runOnceIdle = () => {
      const { status } = panel.sessionContext.session?.kernel ?? {};
      if (["starting", "restarting", "autorestarting"].includes(status)) waiting = true;
      // Only our own two lines run unasked, never whatever else a notebook of that name may hold.
      const first = panel.content.widgets[0];
      if (!waiting || status !== "idle" || first?.model.sharedModel.getSource() !== CODE) return;
      waiting = false;
      first.constructor.execute(first, panel.sessionContext);
    };
    panel.sessionContext.statusChanged.connect(runOnceIdle);
    runOnceIdle();
  }

  const plugin = {
    id: "cdwork:opening",
    autoStart: true,
    activate(app) {
      // An address that names a file opens that file instead.
      const named = /\/tree\/./.test(location.pathname) && !location.pathname.endsWith(`/${NAME}`);
      if (named) return;
      app.restored.then(() => app.shell.collapseLeft());
      open(app);
    },
  };
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB.cdwork = { init() {}, get: async () => () => ({ __esModule: true, default: plugin }) };
})();
