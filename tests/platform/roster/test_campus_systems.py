"""Lists as campus systems save them. Each holds the same two made-up learners, and nobody else."""

from pathlib import Path

import pytest

from kavra_platform.roster.reading.file import read_roster
from tests.platform.roster.files import as_xlsx

BOTH = {
    "number": ("00042", "20260017"),
    "name": ("Işık Örnek", "Çağrı Deneme"),
    "NAME": ("IŞIK ÖRNEK", "ÇAĞRI DENEME"),
    "email": ("isik@example.org", "cagri@example.org"),
    "section": ("A", "B"),
}
SAVED = {
    "banner.csv": "number name",
    "blackboard.xls": "number name",
    "brightspace.csv": "number name email",
    "canvas.csv": "number name email section",
    "google-classroom.csv": "name email",
    "gradescope.csv": "number name email",
    "obs-pages.csv": "number NAME",
    "obs-suffixes.csv": "number NAME",
}
TYPED = {
    "moodle grades": (
        "number name email",
        """"First name","Last name","ID number",Institution,Department,"Email address","Quiz: No 1"
Işık,Örnek,00042,,,isik@example.org,-
Çağrı,Deneme,20260017,,,cagri@example.org,7.00""",
    ),
    "moodle in Turkish": (
        "number name email",
        """Ad,Soyad,"ID numarası",Kurum,Bölüm,"E-posta adresi","Kurs toplamı (Gerçek)"
Işık,Örnek,00042,,,isik@example.org,-
Çağrı,Deneme,20260017,,,cagri@example.org,-""",
    ),
    "moodle participants": (
        "number name email",
        """Adı / Soyadı,Kimlik numarası,E-posta adresi,Roller,Gruplar,Durum
Işık Örnek,00042,isik@example.org,Öğrenci,Takım 1,Etkin
Bir Hoca,,hoca@example.org,"Eğitimci, Yönetici",,Etkin
Eski Kişi,00007,eski@example.org,Öğrenci,,Askıya alınmış
Çağrı Deneme,20260017,cagri@example.org,Öğrenci,,Etkin""",
    ),
    "moodle with numbers as user names": (
        "number name email",
        """id,username,firstname,lastname,idnumber,email
811,00042,Işık,Örnek,,isik@example.org
97,20260017,Çağrı,Deneme,,cagri@example.org""",
    ),
    "moodle worksheet": (
        "name email",
        """Identifier,"Full name","Email address",Status,Grade
"Participant 71","Işık Örnek",isik@example.org,"No submission",
"Participant 72","Çağrı Deneme",cagri@example.org,"Submitted for grading",""",
    ),
    "canvas without SIS ids": (
        "name email section",
        """Student,ID,SIS Login ID,Section,Quiz (1)
    Points Possible,,,,10
"Örnek, Işık",5501,isik@example.org,A,9
"Deneme, Çağrı",5502,cagri@example.org,B,
"Student, Test",5599,0f3a9c,A and B,""",
    ),
    "canvas with split names": (
        "number name section",
        """LastName,FirstName,ID,SIS User ID,SIS Login ID,Integration ID,Section
    Points Possible,,,,,,
Örnek,Işık,5501,00042,isik,x1,A
Deneme,Çağrı,5502,20260017,cagri,x2,B
Student,Test,5599,,0f3a9c,,A and B""",
    ),
    "canvas analytics": (
        "number name email section",
        """Student Name,Student ID,Student SIS ID,Email,Section Name
Işık Örnek,5501,00042,isik@example.org,A
Çağrı Deneme,5502,20260017,cagri@example.org,B""",
    ),
    "canvas groups": (
        "number name email section",
        """name,canvas_user_id,user_id,login_id,sections,group_name
"Örnek, Işık",5501,00042,isik@example.org,A,
"Deneme, Çağrı",5502,20260017,cagri@example.org,B,""",
    ),
    "blackboard in Turkish": (
        "number name",
        """Soyadı,Ad,Kullanıcı Adı,Öğrenci Kimliği,Son Erişim,Kullanılabilirlik
Örnek,Işık,isik,00042,,Evet
Kişi,Eski,eski,00007,,Hayır
Deneme,Çağrı,cagri,20260017,,Evet""",
    ),
    "brightspace class list": (
        "number name email",
        """Name,Username,Org Defined ID,Email,Role
"Örnek, Işık",#isik,#00042,isik@example.org,Learner
"ZZStudent, ZZDemo",#demo.6606,#,demo@example.org,Learner
"Hoca, Bir",#hoca,#9,hoca@example.org,Instructor
"Deneme, Çağrı",#cagri,#20260017,cagri@example.org,Learner""",
    ),
    "brightspace by user name": (
        "name email",
        """Username,Last Name,First Name,End-of-Line Indicator
#isik@example.org,Örnek,Işık,#
#cagri@example.org,Deneme,Çağrı,#""",
    ),
    "banner 8": (
        "number name",
        """Record Number,Student Name,ID,Reg Status,Level
1,"Örnek, Işık",00042,**Web Registered**,Undergraduate
2,"Kişi, Eski",00007,Drop/Delete,Undergraduate
3,"Deneme, Çağrı",20260017,**Registered**,Undergraduate
4,"Kişi, Yeni",00008,Wait Listed,Undergraduate""",
    ),
    "banner, one section after another": (
        "number name",
        """CRN,12345,
Enrollment,40,1
Student Name,ID,Registration Status
"Örnek, Işık",00042,Registered
CRN,12346,
Enrollment,40,1
Student Name,ID,Registration Status
"Deneme, Çağrı",20260017,Registered""",
    ),
    "peoplesoft": (
        "number name",
        """Notify,Photo,ID,Name,Grade Basis,Units,Program and Plan,Status,Status Note
,,00042,"Örnek,Işık",Graded,3.00,"Engineering -
Computing",Enrolled,
,,00007,"Kişi,Eski",Graded,3.00,Arts,Enrolled,Withdrawn
,,20260017,"Deneme,Çağrı",Graded,3.00,Arts,Enrolled,""",
    ),
    "a web page called xls": (
        "number name email",
        """<!DOCTYPE html><html><head><style>td { color: red }</style></head><body>
<table><tr><td colspan="4">Class roster</td></tr></table>
<table border=1><tr><th colspan=2>Notify<th>Empl ID<th>Name<th>Email Address
<tr><td><td><td>00042<td>&Ouml;rnek,Işık<td><a href="mailto:x">isik@example.org</a>
<tr><td>&nbsp;</td><td></td><td><b>2026</b>0017</td><td>Deneme,<br>Çağrı</td>
<td>cagri@example.org</td></tr></table><p>Printed today</p></body></html>""",
    ),
    "sakai gradebook": (
        "number name",
        """Student ID,Name,Student Number,Quiz 1 [10],* Quiz 1
isik,"Örnek, Işık",00042,9,
cagri,"Deneme, Çağrı",20260017,,
# Columns that start with * hold comments""",
    ),
    "sakai with addresses as ids": (
        "name email",
        '''Student ID,Name
isik@example.org,"Örnek, Işık"
cagri@example.org,"Deneme, Çağrı"''',
    ),
    "sakai roster": (
        "name email",
        """CS 451 Fall

Name,User ID,Email Address,Role,Groups
"Örnek, Işık",isik,isik@example.org,access,
"Hoca, Bir",hoca,hoca@example.org,maintain,
"Deneme, Çağrı",cagri,cagri@example.org,access,""",
    ),
    "teams attendance": (
        "name email",
        """1. Summary
Meeting title\tCS 451
Attended participants\t3
Start time\t10/1/26, 9:00:00 AM

2. Participants
Name\tFirst Join\tLast Leave\tIn-Meeting Duration\tEmail\tParticipant ID (UPN)\tRole
Bir Hoca\t9:00\t9:50\t50m\thoca@example.org\thoca@example.org\tOrganizer
Işık Örnek\t9:00\t9:50\t50m\tisik@example.org\ti@example.org\tPresenter
Çağrı Deneme\t9:00\t9:50\t50m\tcagri@example.org\tc@example.org\tAttendee

3. In-Meeting Activities
Name\tJoin Time\tLeave Time\tDuration\tEmail\tRole
Bir Hoca\t9:00\t9:50\t50m\thoca@example.org\tOrganizer
Işık Örnek\t9:00\t9:20\t20m\tisik@example.org\tPresenter
Işık Örnek\t9:21\t9:50\t29m\tisik@example.org\tPresenter

4. Meeting Engagement
Name\tEngagement Type\tTime
Bir Hoca\tUnmuted\t9:01
Çağrı Deneme\tRaised hand\t9:05""",
    ),
    "teams grades": (
        "name email",
        """Full Name,First Name,Last Name,Email Address,Assignments,Status,Points
Işık Örnek,Işık,Örnek,isik@example.org,Week 1,Turned in,9
Işık Örnek,Işık,Örnek,isik@example.org,Week 2,Not turned in,
Çağrı Deneme,Çağrı,Deneme,cagri@example.org,Week 1,Viewed,""",
    ),
    "a form's replies": (
        "name email",
        """ID,Start time,Email,Name
1,9:00,isik@example.org,Işık Örnek
2,9:01,cagri@example.org,Çağrı Deneme""",
    ),
    "google classroom with an average": (
        "name email",
        """Soyadı,Adı,E-posta Adresi,Ödev 1
Tarih,,,1 Eki 2026
Puan,,,100
Sınıf ortalaması,,,90
Örnek,Işık,isik@example.org,90
Deneme,Çağrı,cagri@example.org,""",
    ),
    "obs with national ids and a footer": (
        "number NAME section",
        """No;T.C. Kimlik No;Öğr. No;Adı;Soyadı;Sınıf;Şube;Alış Tipi;Durumu
1;10000000146;00042;IŞIK;ÖRNEK;3;A;Zorunlu;Aktif
2;10000000078;00007;ESKİ;KİŞİ;3;A;Zorunlu;Dersten Çekildi
3;10000000214;20260017;ÇAĞRI;DENEME;3;B;Alttan;Aktif
4;;;;;;;;
Toplam Öğrenci Sayısı: 3;;;;;;;;
;;Toplam;2;;;;;
;;25.12.2026 14:02;Sayfa 1;;;;;
;;;Öğretim Üyesi: Bir Hoca (hoca@example.org);;;;;""",
    ),
    "obs with a title in the columns that are read": (
        "number NAME",
        """ÖRNEK ÜNİVERSİTESİ;
2026-2027 Güz;Yoklama Listesi
Öğrenci No;Adı Soyadı
00042;IŞIK ÖRNEK
Sayfa 1 / 2;
ÖRNEK ÜNİVERSİTESİ;
2026-2027 Güz;Yoklama Listesi
Öğrenci No;Adı Soyadı
20260017;ÇAĞRI DENEME
2 öğrenci;""",
    ),
    "two languages": (
        "number name email",
        """Öğrenci No / Student ID;Ad (Name);Soyad (Surname);E-posta / E-mail;Email (parent)
00042;Işık;Örnek;isik@example.org;a@example.org
20260017;Çağrı;Deneme;cagri@example.org;b@example.org""",
    ),
    "two lists pasted together": (
        "number name section",
        """Öğrenci No,Ad Soyad,Şube
00042,Işık Örnek,A
Section,Full name,Student number
B,Çağrı Deneme,20260017""",
    ),
}


def learners(details):
    have = {detail.lower(): BOTH[detail] for detail in details.split()}
    columns = (have.get(field, ("", "")) for field in ("number", "name", "email", "section"))
    return list(zip(*columns, strict=True))


def read(data):
    roster = read_roster(data)
    return [error.text for error in roster.errors] or list(roster.people.values())


def saved(name):
    return (Path(__file__).with_name("campus") / name).read_bytes()


@pytest.mark.parametrize("name", SAVED)
def test_a_saved_list_gives_its_two_learners(name):
    assert read(saved(name)) == learners(SAVED[name])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1254"])
@pytest.mark.parametrize("name", TYPED)
def test_each_layout_in_each_encoding_gives_its_two_learners(name, encoding):
    details, text = TYPED[name]
    assert read(text.encode(encoding)) == learners(details)


def test_whoever_is_left_out_is_named():
    notes = read_roster(saved("canvas.csv")).notes + read_roster(saved("gradescope.csv")).notes
    assert [(note.row, note.text) for note in notes if note.row] == [
        (2, "Left out: “Manual Posting” is not a person."),
        (3, "Left out: “Points Possible” is not a person."),
        (6, "Left out: “Student, Test” is a test account."),
        (4, "Left out: “Bir Asistan” has the role or status “TA”."),
    ]


@pytest.mark.parametrize(
    "text",
    [
        'Student,ID,Section,Quiz\nPoints Possible,,,10\n"Ak, Ali",5501,A,\n"Er, Can",5502,A,',
        'Student,ID,SIS User ID,SIS Login ID\n"Ak, Ali",5501,,ali\n"Er, Can",5502,,can',
        "No;Ad Soyad\n1;Ali Ak\n2;Can Er",
        "Kimlik No;Ad Soyad\n10000000146;Ali Ak\n10000000078;Can Er",
    ],
    ids=["Canvas's own ids", "no SIS ids", "a count of rows", "national ids"],
)
def test_what_only_looks_like_a_student_number_is_not_taken_for_one(text):
    roster = read_roster(text.encode())
    assert (roster.people, bool(roster.errors)) == ({}, True)


@pytest.mark.parametrize(
    "row",
    [
        ("00001", "Page", "Larry", "Student"),
        ("00001", "Date", "Aki", "Student, TA"),
        ("00001", "Student", "Test", ""),
        ("B 001 23", "Toplam", "Ali", "Auditor"),
    ],
)
def test_a_learner_who_resembles_a_label_or_staff_stays(row):
    data = as_xlsx([["Student ID", "Last name", "First name", "Role"], row])
    assert read(data) == [(row[0], f"{row[2]} {row[1]}", "", "")]


@pytest.mark.parametrize(
    "row", ["Ali Veli", ",Ali Veli,", "00009;Ali Veli;ali@example.org", "00009", ",,,a@example.org"]
)
def test_a_row_that_may_be_a_learner_is_never_just_left_out(row):
    roster = read_roster(f"number,name,email\n00042,Can Er,can@example.org\n{row}".encode())
    assert [error.row for error in roster.errors] == [3]


def test_names_are_turned_round_only_where_the_column_has_the_surname_first():
    def names(*written):
        rows = [["number", "name"], *([f"{n}00", name] for n, name in enumerate(written, 1))]
        return [person[1] for person in read(as_xlsx(rows))]

    assert names("King, Jr., Martin", "de la Cruz, Ana Sol", "Sun Li, Jr.", "Sukarno") == [
        "Martin King Jr.",
        "Ana Sol de la Cruz",
        "Sun Li, Jr.",
        "Sukarno",
    ]
    assert names("Ali Ak, MSc", "Can Er") == ["Ali Ak, MSc", "Can Er"]
