-- AlterTable
ALTER TABLE "Event" ADD COLUMN     "hash" TEXT,
ADD COLUMN     "position" BIGINT;

-- CreateIndex
CREATE UNIQUE INDEX "Event_position_key" ON "Event"("position");

-- CreateIndex
CREATE INDEX "Event_unsealed_idx" ON "Event"("id") WHERE ("position" IS NULL);

-- Hand-written: an event is sealed once, and otherwise never changed or removed.
CREATE FUNCTION "sayso_keep_event"() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF TG_OP = 'UPDATE' THEN
    IF OLD."position" IS NULL AND to_jsonb(OLD) - 'position' - 'hash' = to_jsonb(NEW) - 'position' - 'hash' THEN
      RETURN NEW;
    END IF;
  END IF;
  RAISE EXCEPTION 'The audit log is append-only.';
END $$;
CREATE TRIGGER "Event_append_only" BEFORE UPDATE OR DELETE ON "Event" FOR EACH ROW EXECUTE FUNCTION "sayso_keep_event"();
CREATE TRIGGER "Event_no_truncate" BEFORE TRUNCATE ON "Event" EXECUTE FUNCTION "sayso_keep_event"();
