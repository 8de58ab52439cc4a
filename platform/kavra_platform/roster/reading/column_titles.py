"""The titles that campus systems give their columns, by kind."""

# If two columns are of the same kind, the one whose title is in an earlier group is read.
TITLES = {
    "number": [
        "sis user id, sis id, student sis id, user sis id, sis kullanıcı kimliği, org defined id, "
        "kuruluş tanımlı kimlik",
        "student number, student no, student id number, matriculation number, öğrenci no, öğr no, "
        "öğrenci numarası, öğrenci nosu, öğrenci numara, öğr numarası, okul no, okul numarası",
        "student id, id number, sid, empl id, banner id, campus id, university id, id numarası, "
        "id no, öğrenci id, öğrenci kimliği, öğrenci kimlik no, öğrenci kimlik numarası",
        "number, numara, numarası",
    ],
    # It may be the student number, a count of the rows, or a system's own key.
    "id": ["no, id, kimlik, kimlik no, kimlik numarası"],
    # It may be an address, the student number, or neither.
    "login": [
        "sis login id, login id, login, username, user id, upn, participant id (upn), "
        "user principal name, kullanıcı adı, kullanıcı kimliği, sis oturum açma kimliği, "
        "katılımcı kimliği (upn)"
    ],
    "name": [
        "full name, student name, student full name, name surname, name and surname, "
        "first name last name, first name surname, last name first name, surname name, "
        "name (last first), ad soyad, adı soyadı, ad soyadı, adı soyad, ad ve soyad, "
        "adı ve soyadı, isim soyisim, öğrenci adı soyadı, öğrenci ad soyad, öğrencinin adı soyadı, "
        "soyad ad, soyadı adı, tam ad, tam adı, tam isim",
        "student, learner, display name, sortable name, öğrenci, görünen ad",
    ],
    "first": [
        "first name, first, given name, given names, forename, student first name, ilk ad, ilk adı",
        "name, ad, adı, isim, öğrenci adı, öğrenci ad, öğrencinin adı",
    ],
    "middle": ["middle name, middle, ikinci ad, ikinci adı"],
    "last": [
        "surname, last name, last, family name, student last name, student surname, soyad, soyadı, "
        "soyisim, öğrenci soyadı, öğrenci soyad, öğrencinin soyadı"
    ],
    "email": [
        "email, email address, mail, student email, student email address, e-posta, "
        "e-posta adresi, mail adresi, e-mail adresi, öğrenci e-posta, öğrenci e-postası, "
        "öğrenci e-posta adresi, elektronik posta",
        "campus email, university email, school email, preferred email, primary email, "
        "kurumsal e-posta, kurum e-posta, okul e-posta",
    ],
    "section": [
        "section, section name, şube, şubesi, şube adı",
        "sections, section no, section number, class section, course section, şube no, şube kodu, "
        "ders şubesi, şubeler",
    ],
    "status": [
        "role, roles, course role, role name, user type, status, status note, registration status, "
        "reg status, enrollment status, enrolment status, availability, available, rol, roller, "
        "rolü, durum, durumu, kayıt durumu, öğrenci durumu, kullanılabilirlik"
    ],
    # These look like a student number, and are not one.
    "other": [
        "sıra no, s no, record number, row number, phone number, telefon no, telefon numarası, "
        "tc kimlik no, tc kimlik numarası, tc no, national id, canvas user id, integration id, "
        "child course id, course id, section id, section sis id"
    ],
}
