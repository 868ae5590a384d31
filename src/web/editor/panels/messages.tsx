import { CloudOff, X } from "lucide-react";
import { useEffect, type ReactNode } from "react";
import { IconButton } from "../controls.js";
import { dismissAlert, useAlerts } from "../model/alerts.js";
import { useEditor } from "../model/state.js";
import { useConnection } from "../service/request.js";

const NOTICE_MS = 8000;

const dismiss = (): void => useEditor.setState({ notice: null });

export function Messages(): ReactNode {
  const isAway = useConnection() === "away";
  const notice = useEditor((state) => state.notice);
  const { alerts } = useAlerts();
  useEffect(() => {
    const timer = setTimeout(dismiss, NOTICE_MS);
    return () => clearTimeout(timer);
  }, [notice]);
  return (
    <div className="messages">
      {isAway && (
        <p role="alert" className="away">
          <CloudOff size={17} />
          The service is away. Your changes will be sent when it is back.
        </p>
      )}
      {alerts.map((text) => (
        <p key={text} role="alert">
          {text}
          <IconButton icon={X} label="Dismiss" onClick={() => dismissAlert(text)} />
        </p>
      ))}
      {notice && (
        <p role="alert">
          {notice.text}
          <IconButton icon={X} label="Dismiss" onClick={dismiss} />
        </p>
      )}
    </div>
  );
}
