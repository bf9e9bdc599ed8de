package deepgraphlet

/*
#include <deepgraphlet.h>

void deepgraphletGoNotice(uintptr_t relay, uint32_t kind, uint32_t is_warning, dg_message *message);

static inline void relay_notice(void *relay, uint32_t kind, uint32_t is_warning, const dg_message *message) {
    deepgraphletGoNotice((uintptr_t)relay, kind, is_warning, (dg_message *)message);
}

static inline dg_status set_notices(dg_context *context, uintptr_t relay, dg_error **error) {
    return dg_context_set_notices(context, relay_notice, (void *)relay, error);
}
*/
import "C"

// NoticeKind is what a Notice is about. Later releases may add kinds.
type NoticeKind uint32

const (
	// NoticeAssumed tells how a file was read: its format, its header, its columns.
	NoticeAssumed NoticeKind = C.DG_NOTICE_ASSUMED
	// NoticeDropped names what the result has no place for, such as weights, directions or labels.
	NoticeDropped NoticeKind = C.DG_NOTICE_DROPPED
	// NoticeSimplified counts loops and repeated edges, which a simple graph does not have.
	NoticeSimplified NoticeKind = C.DG_NOTICE_SIMPLIFIED
	// NoticeUnusedOption names an option that the call does not use.
	NoticeUnusedOption NoticeKind = C.DG_NOTICE_UNUSED_OPTION
	// NoticeNoModel says that no ONNX Runtime was found, so the sampler ran without the model.
	NoticeNoModel NoticeKind = C.DG_NOTICE_NO_MODEL
	// NoticeNoCheckpoint says that a long run keeps no checkpoint, as the disk has no room for one.
	NoticeNoCheckpoint NoticeKind = C.DG_NOTICE_NO_CHECKPOINT
	// NoticeResumed says that the run went on from the checkpoint of an earlier one.
	NoticeResumed NoticeKind = C.DG_NOTICE_RESUMED
	// NoticeUnseen names values that a model never saw in training.
	NoticeUnseen NoticeKind = C.DG_NOTICE_UNSEEN
	// NoticeDoubtful warns that the file may have been read as another graph than was meant,
	// or that random graphs may not be random.
	NoticeDoubtful NoticeKind = C.DG_NOTICE_DOUBTFUL
	// NoticeWrongExtension warns that a table is not in the format that its file extension names.
	NoticeWrongExtension NoticeKind = C.DG_NOTICE_WRONG_EXTENSION
	// NoticeForecast says how long a count is expected to take, before the work.
	NoticeForecast NoticeKind = C.DG_NOTICE_FORECAST
)

// A Notice is a note on what a call assumed, dropped or ignored, or a warning that its result may
// not be what was meant.
type Notice struct {
	Kind      NoticeKind
	IsWarning bool
	Text      string // With any file and line.
	File      string // The file that it is about, or empty.
	Line      int    // The line of that file, counted from 1, or 0.
}

// WithNotices calls take on the calling goroutine, for each note and warning as it arises.
func WithNotices(take func(Notice)) Option {
	return func(c *call) error {
		c.takeNotice = take
		return nil
	}
}

// Notices gives the notes and warnings from building or reading the graph, even after Close.
func (g *Graph) Notices() []Notice {
	return append([]Notice(nil), g.notices...)
}

// Notices gives the notes and warnings from building or reading the collection, even after Close.
func (s *Collection) Notices() []Notice {
	return append([]Notice(nil), s.notices...)
}

// noticeLog has what a call was told, and the spellings for any text that is made of it.
type noticeLog struct {
	notices   []Notice
	spellings spellings
}

func (r *relay) carryNotices(context *C.dg_context) error {
	return check(func(e errorOut) C.dg_status { return C.set_notices(context, C.uintptr_t(r.handle), e) })
}

//export deepgraphletGoNotice
func deepgraphletGoNotice(handle C.uintptr_t, kind, isWarning C.uint32_t, message *C.dg_message) {
	r := relayOf(handle)
	options := spellingsIn(message)
	notice := Notice{
		Kind:      NoticeKind(kind),
		IsWarning: isWarning != 0,
		Text:      options.apply(C.dg_message_text(message)),
		File:      C.GoString(C.dg_message_file(message)),
		Line:      int(C.dg_message_line(message)),
	}
	// The calling goroutine reads the log only after the C function has returned.
	log := &r.call.log
	log.notices = append(log.notices, notice)
	log.spellings = append(log.spellings, options...)
	if r.call.takeNotice != nil {
		r.carry(func() error {
			r.call.takeNotice(notice)
			return nil
		})
	}
}
