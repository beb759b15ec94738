"""Class rooms: the student's page, the teacher's desk, and their API."""

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from perceptron.classroom import requests, student
from perceptron.classroom.activity import Json
from perceptron.classroom.room import NoRoomError, read_code
from perceptron.classroom.spreadsheet import results_csv
from perceptron.web.endpoints import takes_at_once
from perceptron.web.room_access import as_student, as_teacher, rooms

blueprint = Blueprint("rooms", __name__)
ROOM = "/api/rooms/<code>"


@blueprint.get("/join")
@blueprint.get("/join/")
def ask_for_code() -> ResponseReturnValue:
    if not (typed := request.args.get("code", "").strip()):
        return render_template("join.html")
    try:
        return redirect(url_for(".join_page", code=read_code(typed)))
    except NoRoomError as error:
        return render_template("join.html", typed=typed, problem=error.message), 404


@blueprint.get("/join/<code>")
def join_page(code: str) -> ResponseReturnValue:
    try:
        rooms().look_for(code)
        return render_template(
            "phone.html", code=read_code(code), poll_seconds=student.POLL_SECONDS
        )
    except NoRoomError as error:
        return render_template("join.html", typed=code, problem=error.message), 404


@blueprint.get("/class")
def desk_page() -> str:
    return render_template("desk.html")


@blueprint.post("/api/rooms")
@takes_at_once(requests.NewRoom)
def open_room(_: requests.NewRoom) -> Json:
    """Open a room. The answer has its `code`, and the teacher's `key`."""
    return rooms().open()


@blueprint.post(f"{ROOM}/join")
@takes_at_once(requests.Joining)
def join(body: requests.Joining, code: str) -> Json:
    """Join as a student. The answer has the `token` to send as `Authorization: Bearer`."""
    with rooms().visit(code) as shelves:
        return student.join(shelves, body.device)


@blueprint.get(ROOM)
def look(code: str) -> Json:
    """By token: the present `activity`, or null. `?seen=N` leaves it out if N is the `revision`."""
    with as_student(code) as phone:
        return phone.view(request.args.get("seen", type=int))


@blueprint.post(f"{ROOM}/answers")
@takes_at_once(requests.Answer)
def answer(body: requests.Answer, code: str) -> Json:
    """By token: answer the present activity. A later answer replaces this one."""
    with as_student(code) as phone:
        return phone.answer(body)


@blueprint.post(f"{ROOM}/activity")
@takes_at_once(requests.AnyActivity)
def start(body: requests.AnyActivity, code: str) -> Json:
    """By key: start an activity. The answer has its `id`."""
    with as_teacher(code) as teacher:
        return teacher.start(body.root)


@blueprint.post(f"{ROOM}/phase")
@takes_at_once(requests.Phase)
def turn(body: requests.Phase, code: str) -> Json:
    """By key: turn to one of the activity's `phases`. Only `open` and `reopened` take answers."""
    with as_teacher(code) as teacher:
        teacher.turn_to(body)
    return {}


@blueprint.post(f"{ROOM}/learn")
@takes_at_once(requests.AboutActivity)
def learn(body: requests.AboutActivity, code: str) -> Json:
    """By key: let the filter learn from the shortest edits, and start the game again."""
    with as_teacher(code) as teacher:
        return teacher.learn(body.activity)


@blueprint.get(f"{ROOM}/results")
def results(code: str) -> Json:
    """By key: the present activity's results. A vote has `counts`, one for each option."""
    with as_teacher(code) as teacher:
        return teacher.results()


@blueprint.get(f"{ROOM}/results.csv")
def spreadsheet(code: str) -> Response:
    """By key: every answer to every activity, as CSV."""
    with as_teacher(code) as teacher:
        named = {"Content-Disposition": "attachment; filename=class-results.csv"}
        return Response(results_csv(teacher.shelves), mimetype="text/csv", headers=named)


@blueprint.get(f"{ROOM}/queue")
def queue(code: str) -> Json:
    """By key: the results, and the `pieces` that students wrote or drew, let through or not."""
    with as_teacher(code) as teacher:
        return teacher.queue()


@blueprint.post(f"{ROOM}/decisions")
@takes_at_once(requests.Decisions)
def decide(body: requests.Decisions, code: str) -> Json:
    """By key: let pieces through, or turn them down."""
    with as_teacher(code) as teacher:
        teacher.decide(body)
    return {}


@blueprint.get(f"{ROOM}/pool")
def pool(code: str) -> Json:
    """By key: the examples let through in the latest “Teach it”, or in `?activity=N`."""
    with as_teacher(code) as teacher:
        return teacher.pool(request.args.get("activity", type=int))


@blueprint.post(f"{ROOM}/lock")
@takes_at_once(requests.Lock)
def lock(body: requests.Lock, code: str) -> Json:
    """By key: stop anybody else from joining, or let them again."""
    with as_teacher(code) as teacher:
        teacher.lock(body.locked)
    return {}


@blueprint.post(f"{ROOM}/remove")
@takes_at_once(requests.Removal)
def remove(body: requests.Removal, code: str) -> Json:
    """By key: shut a student out, and delete their work."""
    with as_teacher(code) as teacher:
        teacher.remove(body.member)
    return {}


@blueprint.post(f"{ROOM}/pair")
@takes_at_once(requests.Pairing)
def pair(body: requests.Pairing, code: str) -> Json:
    """By key: make the token of the teacher's own phone a key."""
    with as_teacher(code) as teacher:
        teacher.pair(body.number)
    return {}


@blueprint.delete(ROOM)
def close(code: str) -> Json:
    """By key: delete the room and all that is in it."""
    with as_teacher(code) as teacher:
        teacher.close()
    return {}
