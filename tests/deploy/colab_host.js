// A stand-in for Colab's page. As there, each cell's outputs have an iframe, with models of their own, and the controls
// are an alpha of ipywidgets 8. `faults` adds what has been reported of the real one. slow_colab.py bundles this.

import * as base from "@jupyter-widgets/base";
import { ManagerBase } from "@jupyter-widgets/base-manager";
import * as controls from "@jupyter-widgets/controls";
import "@jupyter-widgets/controls/css/widgets.built.css";

const VIEW = "application/vnd.jupyter.widget-view+json";

/** A message from Jupyter's websocket: JSON, or a table of offsets, then JSON and buffers. */
function decode(raw) {
  if (typeof raw === "string") return { ...JSON.parse(raw), buffers: [] };
  const table = new DataView(raw);
  const starts = Array.from({ length: table.getUint32(0) }, (_, i) => table.getUint32(4 * (i + 1)));
  const [json, ...buffers] = starts.map((start, i) => raw.slice(start, starts[i + 1]));
  return { ...JSON.parse(new TextDecoder().decode(json)), buffers };
}

class Kernel {
  comms = new Map();
  listeners = new Map();

  constructor(socket, faults) {
    Object.assign(this, { socket, faults });
    socket.onmessage = ({ data }) => this.receive(decode(data));
  }

  send(type, content, listener) {
    const header = { msg_id: crypto.randomUUID(), msg_type: type, session: "host", version: "5.3" };
    this.listeners.set(header.msg_id, listener);
    this.socket.send(JSON.stringify({ header, parent_header: {}, metadata: {}, content, channel: "shell" }));
  }

  receive({ header, parent_header, content, buffers }) {
    const type = header.msg_type;
    if (type === "status") this.isIdle = content.execution_state === "idle";
    if (type === "comm_open") {
      base.put_buffers(content.data.state, content.data.buffer_paths, buffers);
      this.comms.set(content.comm_id, { state: content.data.state, readers: [] });
    }
    if (type === "comm_msg" && !(this.isIdle && this.faults.idle) && !(buffers.length && this.faults.buffers)) {
      const comm = this.comms.get(content.comm_id);
      Object.assign(comm.state, content.data.state);
      for (const reader of comm.readers) reader(content, buffers);
    }
    this.listeners.get(parent_header.msg_id)?.(type, content);
  }
}

class Manager extends ManagerBase {
  made = {};

  async loadClass(name, module) {
    if (module !== "anywidget") return controls[name] ?? base[name];
    if (parent.kernel.faults.script) throw new Error("the script could not be fetched");
    this.anywidget ??= fetch("anywidget.js").then(async (reply) => {
      let made;
      new Function("define", await reply.text())((_needs, make) => (made = make(base)));
      return made;
    });
    return (await this.anywidget)[name];
  }

  get_model(id) {
    const { state, readers } = parent.kernel.comms.get(id);
    const comm = {
      comm_id: id,
      on_close() {},
      on_msg: (read) => readers.push((content, buffers) => read({ content: structuredClone(content), buffers: buffers.map((b) => new Uint8Array(b)) })),
      send(data, callbacks) {
        const tell = (type, content) => type === "status" && callbacks?.iopub?.status?.({ content });
        parent.kernel.send("comm_msg", { comm_id: id, data }, tell);
      },
    };
    const about = { model_name: state._model_name, model_module: state._model_module, model_module_version: "*" };
    return (this.made[id] ??= this.new_model({ ...about, model_id: id, comm }, structuredClone(state)));
  }
}

let manager;

/** In a cell's iframe. */
window.showOutput = async ({ data, metadata }) => {
  const area = document.body.appendChild(document.createElement("div")).appendChild(document.createElement("div"));
  if (data[VIEW]) {
    manager ??= new Manager();
    const view = await manager.create_view(await manager.get_model(data[VIEW].model_id));
    area.append(view.el);
    view.luminoWidget.processMessage({ type: "after-attach" });
  } else if (data["text/html"]) area.innerHTML = data["text/html"];
  else if (data["image/png"]) area.innerHTML = `<img width="${metadata["image/png"]?.width}" src="data:image/png;base64,${data["image/png"]}">`;
  else area.textContent = data["text/plain"];
};

window.connect = async (token, faults) => {
  const { id } = await (await fetch(`/api/kernels?token=${token}`, { method: "POST" })).json();
  const socket = Object.assign(new WebSocket(`ws://${location.host}/api/kernels/${id}/channels?token=${token}`), { binaryType: "arraybuffer" });
  await new Promise((onopen, onerror) => Object.assign(socket, { onopen, onerror }));
  window.kernel = new Kernel(socket, faults);
};

window.runCell = async (code) => {
  const frame = Object.assign(document.createElement("iframe"), { src: "host.html", style: "width: 98%; height: 700px" });
  await new Promise((resolve) => (document.body.appendChild(frame).onload = resolve));
  await new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error("the cell did not end")), 60_000);
    kernel.send("execute_request", { code, silent: false }, (type, content) => {
      if (type === "error") reject(new Error(content.traceback.join("\n")));
      if (type === "display_data" || type === "execute_result") frame.contentWindow.showOutput(content).catch(console.warn);
      if (content.execution_state === "idle") resolve();
    });
  });
};
